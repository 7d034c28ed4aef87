# PostgreSQL, Airflow and the site on one machine. docs/deployment.md has the steps.
name: winnow

x-winnow-database: &winnow-database
  WINNOW_DATABASE_URL: postgresql://winnow:${WINNOW_DATABASE_PASSWORD:?Set it in docker/.env}@database/winnow

x-airflow-environment: &airflow-environment
  AIRFLOW__DATABASE__SQL_ALCHEMY_CONN: postgresql+psycopg2://airflow:${AIRFLOW_DATABASE_PASSWORD:?Set it in docker/.env}@database/airflow
  AIRFLOW__CORE__EXECUTION_API_SERVER_URL: http://airflow-api:8080/execution/

x-container: &container
  image: winnow:latest
  pull_policy: never
  init: true
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  volumes: [workspace:/workspace]
  logging: {driver: local}

x-service: &service
  <<: *container
  restart: unless-stopped
  depends_on:
    setup: {condition: service_completed_successfully}

x-checks: &checks
  interval: 60s
  timeout: 30s
  retries: 3
  start_period: 120s

services:
  database:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    logging: {driver: local}
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in docker/.env}
      WINNOW_DATABASE_PASSWORD: ${WINNOW_DATABASE_PASSWORD:?Set it in docker/.env}
      AIRFLOW_DATABASE_PASSWORD: ${AIRFLOW_DATABASE_PASSWORD:?Set it in docker/.env}
    volumes:
      - database:/var/lib/postgresql/data
      - ./databases.sql:/docker-entrypoint-initdb.d/databases.sql:ro
    healthcheck:
      <<: *checks
      interval: 10s
      # Over TCP, because the server that makes the databases answers on its socket before it is done.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]

  setup:
    <<: *container
    build: {context: .., dockerfile: docker/Dockerfile, target: app}
    command: [winnow-setup]
    environment: *airflow-environment
    depends_on:
      database: {condition: service_healthy}

  site:
    <<: *service
    command: [winnow, serve, --host, 0.0.0.0, --port, "8000", --allow-host, "${WINNOW_SITE_NAME:-localhost}"]
    environment: *winnow-database
    ports: ["${WINNOW_SITE_ADDRESS:-127.0.0.1}:8000:8000"]
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8000/health"]

  airflow-api:
    <<: *service
    command: [airflow, api-server]
    environment: *airflow-environment
    # Airflow's built-in login is not fit to face a network.
    ports: ["127.0.0.1:8080:8080"]
    healthcheck:
      <<: *checks
      test: [CMD, curl, --fail, --silent, --noproxy, "*", "http://127.0.0.1:8080/api/v2/monitor/health"]

  # The stages run here, so this is the service that gets the webhook, the LLM's key and the remote's.
  airflow-scheduler:
    <<: *service
    command: [airflow, scheduler, --skip-serve-logs]
    environment:
      <<: [*winnow-database, *airflow-environment]
    env_file: [{path: worker.env, required: false}]
    shm_size: 2gb
    depends_on:
      airflow-api: {condition: service_healthy}
    healthcheck:
      <<: *checks
      test: [CMD, airflow, jobs, check, --job-type, SchedulerJob, --local]

  # It sends the alert for a task that was killed, so it needs the webhook too.
  airflow-dag-processor:
    <<: *service
    command: [airflow, dag-processor]
    environment: *airflow-environment
    env_file: [{path: worker.env, required: false}]
    healthcheck:
      <<: *checks
      test: [CMD, airflow, jobs, check, --job-type, DagProcessorJob, --local]

volumes:
  database:
  workspace:
