# Build both images from the same checkout, in its root:
#   docker build -f docker/Dockerfile --target app   -t winnow .         the site, Airflow and every stage, on a CPU
#   docker build -f docker/Dockerfile --target train -t winnow-train .   the training pod, with CUDA
#
# BASE is any Debian 12 image. A site's own can bring its certificates and mirrors (PIP_INDEX_URL, UV_DEFAULT_INDEX).
ARG BASE=debian:12-slim

FROM ${BASE} AS runtime
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates curl python3 tzdata \
 && rm -rf /var/lib/apt/lists/* \
 && groupadd --gid 10001 winnow \
 && useradd --uid 10001 --gid 10001 --create-home --no-log-init winnow \
 && install -d -o winnow -g winnow /workspace
ENV PATH=/opt/winnow/bin:$PATH LANG=C.UTF-8 PYTHONUNBUFFERED=1

FROM runtime AS builder
RUN apt-get update \
 && apt-get install --yes --no-install-recommends python3-venv \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /source
COPY constraints.txt pyproject.toml ./
RUN python3 -m venv /opt/uv \
 && /opt/uv/bin/pip install --no-cache-dir --constraint constraints.txt uv \
 && /opt/uv/bin/uv venv --python /usr/bin/python3 /opt/winnow
ENV PATH=/opt/uv/bin:$PATH VIRTUAL_ENV=/opt/winnow UV_CONSTRAINT=constraints.txt UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1

# The libraries and Winnow are separate layers, so a change to the code does not ship gigabytes again.
FROM builder AS package
COPY . .
RUN uv pip install --no-deps .

FROM builder AS train-libraries
# PyPI's torch for Linux brings its own CUDA libraries. For an older driver, name a build such as cu126.
ARG TORCH_BACKEND=
RUN uv pip install ${TORCH_BACKEND:+--torch-backend $TORCH_BACKEND} --requirements pyproject.toml

FROM builder AS app-libraries
ARG TORCH_BACKEND=cpu
RUN uv pip install ${TORCH_BACKEND:+--torch-backend $TORCH_BACKEND} --requirements pyproject.toml --extra airflow --extra s3

FROM runtime AS train
COPY --from=train-libraries /opt/winnow /opt/winnow
COPY --from=package /opt/winnow /opt/winnow
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility
USER 10001:10001
WORKDIR /workspace
CMD ["winnow", "--help"]

FROM runtime AS app
COPY --from=app-libraries /opt/winnow /opt/winnow
COPY --from=package /opt/winnow /opt/winnow
COPY --chmod=755 docker/setup.sh /usr/local/bin/winnow-setup
# Airflow makes its keys on the first start. Its home is on the volume, so all its processes share them.
# admin:admin is a name and a role. The password is made by winnow-setup.
ENV AIRFLOW_HOME=/workspace/state/airflow \
    AIRFLOW__CORE__DAGS_FOLDER=/workspace/dags \
    AIRFLOW__CORE__DAGS_ARE_PAUSED_AT_CREATION=False \
    AIRFLOW__CORE__LOAD_EXAMPLES=False \
    AIRFLOW__CORE__EXECUTOR=LocalExecutor \
    AIRFLOW__CORE__PARALLELISM=4 \
    AIRFLOW__CORE__HOSTNAME_CALLABLE=socket.gethostname \
    AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS=admin:admin \
    AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_PASSWORDS_FILE=/workspace/state/airflow/passwords.json \
    AIRFLOW__API__INSTANCE_NAME=Winnow \
    AIRFLOW__API__BASE_URL=http://127.0.0.1:8080 \
    AIRFLOW__DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL=60 \
    AIRFLOW__DAG_PROCESSOR__PRINT_STATS_INTERVAL=0 \
    AIRFLOW__LOGGING__NAMESPACE_LEVELS=http.access=WARNING
USER 10001:10001
WORKDIR /workspace
CMD ["winnow", "--help"]
