#!/usr/bin/env bash
# Records pricer.dump and answers.json.gz. Run it in an empty folder, with the
# programs built from commit 35e29a8 first on PATH. The hotel is made up.
set -euo pipefail
export PRICER_DATA_DIR=$PWD/data
unset DATABASE_URL
day() { date -u -d "$1 days" +%F; }
python3 - > reservations.csv <<'PY'
import datetime, random
random.seed(4)
today, n = datetime.datetime.now(datetime.timezone.utc).date(), 0
print("id,booked_on,arrival,nights,rate,status,cancelled_on")
for d in range(-420, 90):
    arrival = today + datetime.timedelta(d)
    for _ in range(random.randint(2, 5) + 2 * (arrival.weekday() == 4)):
        n, booked = n + 1, arrival - datetime.timedelta(int(random.expovariate(1 / 25)))
        gone = booked + (arrival - booked) / 2
        state = f"cancelled,{gone}" if random.random() < 0.2 and gone < today else "confirmed,"
        if booked < today:
            print(f"{n},{booked},{arrival},{random.randint(1, 3)},{random.randint(95, 105)},{state}")
PY
pricer property set inn --rooms 12 --currency EUR --timezone UTC --base-bar 100 --schedule off --min-rate 80
pricer import reservations.csv --property inn
KEY=$(pricer keys create --role admin)
pricer serve --no-workers --addr 127.0.0.1:18934 & trap "kill $!; wait" EXIT
call() { curl -sSf --retry 20 --retry-connrefused -X "$1" -H "Authorization: Bearer $KEY" "http://127.0.0.1:18934/v1/properties/inn/$2" ${3:+--json "$3"}; }
call PUT products '{"room_types": [{"code": "SUITE", "percent": 25}], "rate_plans": [{"code": "NRF", "percent": -40}]}'
call POST runs "{\"as_of\": \"$(day -3)\"}"
call PUT "overrides/$(day 20)" '{"rate": 140, "reason": "Fair"}'
call POST runs "{\"as_of\": \"$(day -2)\", \"retrain\": false}"
call PUT "overrides/$(day 21)" "{\"adjustment\": 0.2, \"expires_on\": \"$(day 5)\"}"
call PUT live '{"publishing": "approval"}'
call POST runs "{\"as_of\": \"$(day -1)\", \"retrain\": false}"
for path in rates "rates?policy=optimizer" "rates?policy=zak" "rates?as_of=$(day -3)" "rates?since=3" "rates/$(day 20)/history" "rates/$(day 21)/history" \
	"rates/$(day 30)/history" "quote?arrival=$(day 19)&nights=3&room_type=SUITE&rate_plan=NRF" overrides products; do
	call GET "$path" | jq -c --arg path "$path" '{($path): .}'
done | jq -sc add | gzip -9n > answers.json.gz
pricer backup pricer.dump
