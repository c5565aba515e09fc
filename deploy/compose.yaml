# Wellsent behind HTTPS, with PostgreSQL and Redis. Copy env.example to .env first: see docs/deploying.md.
name: wellsent

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-wellsent: &wellsent
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 20s
  # A number with high throughput has up to 1,000 calls open.
  ulimits:
    nofile: 65536
  env_file: .env
  environment:
    PUBLIC_URL: https://${DOMAIN:?Set it in .env}
    DATABASE_URL: postgres://wellsent:${POSTGRES_PASSWORD:?Set it in .env}@postgres:5432/wellsent
    CELERY_BROKER_URL: redis://redis:6379/0
    MASTER_KEY: ${MASTER_KEY:?Set it in .env}
    SECRET_KEY: ${SECRET_KEY:?Set it in .env}
  volumes:
    - media:/data/media
    - backups:/backups
  networks: [default, storage]
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_healthy

services:
  proxy:
    <<: *service
    image: caddy:2
    environment:
      DOMAIN: ${DOMAIN:?Set it in .env}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  web:
    <<: *wellsent
    command: [serve, --only, web, --host, 0.0.0.0]
    deploy:
      replicas: ${WEB_SERVERS:-1}

  worker:
    <<: *wellsent
    command: [serve, --only, "worker,scheduler"]
    deploy:
      replicas: ${WORKERS:-1}

  postgres:
    <<: *service
    image: postgres:17
    command:
      - postgres
      - --max_connections=200
      - --shared_buffers=${POSTGRES_SHARED_BUFFERS:-512MB}
      - --max_wal_size=4GB
      - --random_page_cost=1.1
      # Statements and row details can hold customers' data.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: wellsent
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    shm_size: 1gb
    stop_grace_period: 1m
    volumes:
      - database:/var/lib/postgresql/data
    networks: [storage]
    healthcheck:
      # Over TCP, as the server that sets the database up the first time listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wellsent]
      interval: 5s
      start_period: 5m

  redis:
    <<: *service
    image: redis:7
    # It carries only wake-ups, so it keeps nothing.
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    networks: [storage]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

networks:
  storage:
    internal: true

volumes:
  backups:
  certificates:
  database:
  media:
