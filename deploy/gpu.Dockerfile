# From the repository's root: docker build -f deploy/gpu.Dockerfile -t intone-gpu .
# Run it with --gpus all. CUDA and cuDNN come as wheels, and the build itself needs no GPU.
FROM python:3.12-slim AS model
COPY . /source
# hadolint ignore=DL3013
RUN pip install --no-cache-dir torch --index-url https://download.pytorch.org/whl/cpu \
 && pip install --no-cache-dir '/source[cpu,export]' \
 && intone export /model --device cuda

FROM python:3.12-slim
# hadolint ignore=DL3013
RUN --mount=source=.,target=/source \
    pip install --no-cache-dir '/source[gpu,postgres]' \
 && useradd --uid 10001 --create-home intone
COPY --from=model /model /model
USER 10001
WORKDIR /home/intone
ENV INTONE_MODEL=/model INTONE_STORE=/home/intone/store.db INTONE_HOST=0.0.0.0 INTONE_DEVICE=cuda
EXPOSE 5056
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import httpx; httpx.get('http://127.0.0.1:5056/ready', trust_env=False).raise_for_status()"]
ENTRYPOINT ["intone"]
CMD ["serve"]
