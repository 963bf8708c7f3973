# POSTGRES_PASSWORD=$(openssl rand -hex 16) docker compose up --build
# Keep the password, for instance in .env: the database is created with it.
x-pricer: &pricer
  build: .
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://pricer@postgres:5432/pricer
    PGPASSWORD: ${POSTGRES_PASSWORD:-}
    # Encrypts connections' credentials: openssl rand -hex 32. Keep it apart from the backups.
    PRICER_SECRET_KEY: ${PRICER_SECRET_KEY:-}
    PRICER_WEBHOOK_ALLOW: ${PRICER_WEBHOOK_ALLOW:-}
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: pricer
      # The image refuses to start without one.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, pricer]
      interval: 2s
      retries: 30

  api:
    <<: *pricer
    command: [pricer, serve, --addr, "0.0.0.0:8080", --no-workers]
    ports:
      - 127.0.0.1:8080:8080

  trainer:
    <<: *pricer
    command: [trainer, worker]

volumes:
  data:
