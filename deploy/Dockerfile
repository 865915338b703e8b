# Built by compose.yaml, with the repository's root as its context.

FROM caddy:2 AS proxy
RUN chown -R 10001:10001 /data /config
COPY deploy/Caddyfile /etc/caddy/Caddyfile
USER 10001:10001

FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/dramatis && /opt/dramatis/bin/pip install --no-cache-dir /source

FROM python:3.11-slim AS app
# Dramatis ships its other fonts. This one prints Chinese, Japanese and Korean names.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data dramatis \
    && install -d -o dramatis -g dramatis -m 700 /data /backups
COPY --from=build /opt/dramatis /opt/dramatis
ENV PATH=/opt/dramatis/bin:$PATH LARP_DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /backups
EXPOSE 8000
CMD ["larp", "serve", "--host", "0.0.0.0"]
