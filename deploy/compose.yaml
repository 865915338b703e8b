# Dramatis with PostgreSQL, Redis and HTTPS. Copy env.example to .env first: see docs/hosting.md.
name: dramatis

x-service: &service
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local
    options: {max-size: 10m, max-file: "5"}

x-dramatis: &dramatis
  <<: *service
  build: {context: .., dockerfile: deploy/Dockerfile, target: app}
  init: true
  stop_grace_period: 20s
  environment:
    DATABASE_URL: postgresql://dramatis:${POSTGRES_PASSWORD:?Set it in .env}@postgres/dramatis
    REDIS_URL: redis://redis:6379/0
    LARP_BASE_URL: https://${DOMAIN:?Set it in .env}
    LARP_PROXIES: "1"
    LARP_PROCESSES: ${LARP_PROCESSES:-2}
    LARP_LOG_LEVEL: ${LARP_LOG_LEVEL:-info}
    LARP_SMTP_URL: ${LARP_SMTP_URL:-}
    LARP_MAIL_FROM: ${LARP_MAIL_FROM:-}
  networks: [front, back]
  volumes: ["data:/data", "backups:/backups"]

services:
  web:
    <<: *dramatis
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_started}
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz', timeout=5)"]
      interval: 10s
      start_period: 2m

  worker:
    <<: *dramatis
    command: [larp, worker]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD-SHELL, "find /data/run/heartbeat -mmin -1 | grep -q ."]
      interval: 15s
      start_period: 1m

  postgres:
    <<: *service
    image: postgres:17
    user: postgres
    # By default its log quotes the rows and statements that it refuses.
    command: [postgres, -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: dramatis
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    networks: [back]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, dramatis]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7-alpine
    user: redis
    # It holds only notices and counts. Losing them loses nothing.
    command: [redis-server, --save, ""]
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 10s

  proxy:
    <<: *service
    build: {context: .., dockerfile: deploy/Dockerfile, target: proxy}
    cap_add: [NET_BIND_SERVICE]
    environment:
      DOMAIN: ${DOMAIN:?Set it in .env}
      UPSTREAM: web:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [front]
    volumes: ["certificates:/data"]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 15s

networks:
  front:
  back: {internal: true}

volumes:
  backups:
  certificates:
  data:
  postgres:
