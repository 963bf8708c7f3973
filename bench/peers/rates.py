"""The peer of a rate look-up: FastAPI answering from memory, behind a hashed key."""

import hashlib
from datetime import date, timedelta

from fastapi import FastAPI, Header, HTTPException
from fastapi.responses import JSONResponse

app = FastAPI()
KEYS = {hashlib.sha256(b"Bearer key").digest()}
NIGHTS = (str(date(2017, 3, 1) + timedelta(i)) for i in range(365))
RATES = {("resort", night): {"date": night, "days_out": i, "base_bar": 100.0, "adjustment": 0.04, "rate": 104.0} for i, night in enumerate(NIGHTS)}


@app.get("/v1/properties/{hotel}/rates/{night}")
async def rate(hotel: str, night: str, authorization: str = Header()):
    if hashlib.sha256(authorization.encode()).digest() not in KEYS:
        raise HTTPException(401)
    return JSONResponse(RATES[hotel, night])
