FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -o /out/ ./cmd/pricer ./cmd/trainer

FROM debian:trixie-slim
# Certificates for webhooks, and pg_dump for `pricer backup`.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates postgresql-client-17 && rm -rf /var/lib/apt/lists/*
COPY --from=build /out/ /usr/local/bin/
USER nobody
EXPOSE 8080
CMD ["pricer", "serve", "--addr", "0.0.0.0:8080"]
