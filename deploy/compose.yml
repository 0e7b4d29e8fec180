# The example bot with Intone and PostgreSQL. docs/production.md has the variables that it needs.
name: intone

x-bot: &bot
  user: "1001"
  working_dir: /bot
  environment:
    RASA_TELEMETRY_ENABLED: "false"
    PYTHONPATH: /connector
    ACTIONS_URL: http://actions:5055/webhook
    INTONE_URL: http://intone:5056
    INTONE_TOKEN: ${INTONE_TOKEN:?a secret for the bot}
  volumes:
    - ../examples/rasa_bot:/bot:ro
    - ../middleware/rasa/intone_rasa.py:/connector/intone_rasa.py:ro

services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: intone
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?a secret of letters and digits}
    volumes: [store:/var/lib/postgresql/data]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, intone]
      interval: 5s

  intone:
    build: {context: .., dockerfile: deploy/cpu.Dockerfile}
    command: [serve, --domain, /bot/domain.yml, --persona, concierge]
    environment:
      INTONE_STORE: postgresql://intone:${POSTGRES_PASSWORD}@postgres/intone
      INTONE_TOKEN: ${INTONE_TOKEN}
      INTONE_EDITORS: ${INTONE_EDITORS:?a JSON object of names and keys}
    volumes: [../examples/rasa_bot:/bot:ro]
    ports: ["127.0.0.1:5056:5056"]
    depends_on:
      postgres: {condition: service_healthy}

  actions:
    <<: *bot
    image: rasa/rasa-sdk:3.6.2
    entrypoint: [python, -m, rasa_sdk, --actions, actions]
    command: []

  rasa:
    <<: *bot
    image: rasa/rasa:3.6.21
    entrypoint: [sh, -c]
    command: ["cp -r /bot /tmp/bot && cd /tmp/bot && rasa train && exec rasa run"]
    ports: ["127.0.0.1:5005:5005"]
    depends_on: [actions, intone]

volumes:
  store:
