# Three nodes and PostgreSQL behind nginx. In this folder, put fullchain.pem and privkey.pem in
# tls/ and POSTGRES_PASSWORD=... in .env, then: docker compose up -d --build

name: pacarena

x-node: &node
  build: { context: .., dockerfile: deploy/Dockerfile }
  # On the proxy's loopback, where nginx.conf looks for them and nobody else can.
  network_mode: service:proxy
  environment:
    PACARENA_DATABASE: postgres://pacarena@database/pacarena
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    PACARENA_TRUSTED_PROXY: 127.0.0.1
  depends_on:
    database: { condition: service_healthy }
  # The server ends by itself within 15 s of SIGTERM.
  stop_grace_period: 20s
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]

services:
  node-1:
    <<: *node
    command: [--listen, "127.0.0.1:7451"]
  node-2:
    <<: *node
    command: [--listen, "127.0.0.1:7452"]
  node-3:
    <<: *node
    command: [--listen, "127.0.0.1:7453"]

  proxy:
    image: nginx:stable
    ports: ["443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
      - ./tls:/etc/ssl/games.example:ro
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: pacarena
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, pacarena]
      interval: 2s
    restart: unless-stopped

volumes:
  database:
