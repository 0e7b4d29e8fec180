# From the repository's root: docker build -f deploy/cpu.Dockerfile -t intone .
# Only the build needs a network, and the downloads stay behind in the first stage.
FROM python:3.12-slim AS model
COPY . /source
# hadolint ignore=DL3013
RUN pip install --no-cache-dir '/source[cpu]' \
 && intone export /model --device cpu

FROM python:3.12-slim
# hadolint ignore=DL3013
RUN --mount=source=.,target=/source \
    pip install --no-cache-dir '/source[cpu,postgres]' \
 && useradd --uid 10001 --create-home intone
COPY --from=model /model /model
USER 10001
WORKDIR /home/intone
ENV INTONE_MODEL=/model INTONE_STORE=/home/intone/store.db INTONE_HOST=0.0.0.0
EXPOSE 5056
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:5056/ready', trust_env=False).raise_for_status()"]
ENTRYPOINT ["intone"]
CMD ["serve"]
