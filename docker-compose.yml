# Put NEO4J_PASSWORD and your other settings in a file .env beside this one, then: docker compose up --build
# Where there is no Java, Reasongraph itself starts the neo4j service of this file.

services:
  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    stop_grace_period: 60s
    ports:
      - '127.0.0.1:${REASONGRAPH_NEO4J_BOLT_PORT:-7687}:7687'
      - '127.0.0.1:${REASONGRAPH_NEO4J_HTTP_PORT:-7474}:7474'
    volumes:
      - neo4j-data:/data
    environment:
      # Counts on the first start only.
      NEO4J_AUTH: 'neo4j/${NEO4J_PASSWORD:?choose one of 8 or more characters, with no slash}'
      NEO4J_server_bolt_advertised__address: '127.0.0.1:${REASONGRAPH_NEO4J_BOLT_PORT:-7687}'
      NEO4J_server_http_advertised__address: '127.0.0.1:${REASONGRAPH_NEO4J_HTTP_PORT:-7474}'
      NEO4J_server_memory_heap_max__size: '${REASONGRAPH_NEO4J_HEAP:-2g}'
      # As in neo4j/neo4j.conf, which gives the reasons.
      NEO4J_dbms_usage__report_enabled: 'false'
      NEO4J_client_allow__telemetry: 'false'
      NEO4J_server_bolt_telemetry_enabled: 'false'
      NEO4J_dbms_security_allow__csv__import__from__file__urls: 'false'
      NEO4J_db_transaction_monitor_check_interval: '1s'
      NEO4J_internal_cypher_use__parameter__size: 'false'
      NEO4J_internal_dbms_bolt_netty__server__shutdown__quiet__period: '0'
      NEO4J_db_memory_transaction_max: '0'
      NEO4J_server_memory_pagecache_size: '512m'
      NEO4J_db_tx__log_preallocate: 'false'
      NEO4J_db_tx__log_rotation_size: '32m'
      NEO4J_db_tx__log_rotation_retention__policy: '128M size'
      NEO4J_db_checkpoint_interval_time: '1m'
    healthcheck:
      test: ['CMD', 'wget', '--quiet', '--no-proxy', '--output-document=/dev/null', 'http://127.0.0.1:7474/']
      interval: 3s
      timeout: 5s
      retries: 5
      # Recovery after a crash can take minutes.
      start_period: 10m

  reasongraph:
    build: .
    restart: unless-stopped
    init: true
    stop_grace_period: 30s
    depends_on:
      neo4j:
        condition: service_healthy
    ports:
      - '127.0.0.1:${PORT:-4000}:4000'
    volumes:
      - reasongraph-data:/data
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: '${NEO4J_PASSWORD:?choose one of 8 or more characters, with no slash}'
      # These come from .env or the shell, if set. With env_file the container would also get the addresses and
      # folders that are meant for the host.
      REASONGRAPH_LOG_LEVEL:
      REASONGRAPH_WRITE_TIMEOUT:
      REASONGRAPH_WRITE_QUEUE:
      REASONGRAPH_CACHE_MB:
      REASONGRAPH_JWT_SECRET:
      REASONGRAPH_JWKS_URL:
      REASONGRAPH_JWT_ISSUER:
      REASONGRAPH_JWT_AUDIENCE:
      REASONGRAPH_JWT_SUBJECT_CLAIM:
      REASONGRAPH_JWT_ROLES_CLAIM:
      REASONGRAPH_JWT_DEFAULT_ROLE:
      REASONGRAPH_JWT_REQUIRED_CLAIMS:
      REASONGRAPH_OIDC_CLIENT_ID:
      REASONGRAPH_OIDC_PARAMETERS:
      REASONGRAPH_OIDC_ORIGINS:
      REASONGRAPH_REQUIRE_TOKEN:
      REASONGRAPH_CORS_ORIGINS:
      REASONGRAPH_RATE_LIMIT:
      REASONGRAPH_COST_LIMIT:
      REASONGRAPH_SOCKET_OPERATIONS:
      REASONGRAPH_PROXIES:
      REASONGRAPH_MODEL:
      REASONGRAPH_MODEL_HUB:
      REASONGRAPH_RECEIPT_KEY:
      REASONGRAPH_JUDGE:
      REASONGRAPH_JUDGE_MODEL:
      REASONGRAPH_JUDGE_KEY:
      REASONGRAPH_JUDGE_URL:
      REASONGRAPH_JUDGE_TIMEOUT:
      REASONGRAPH_JUDGE_MAX_TOKENS:
      ANTHROPIC_API_KEY:
      OPENAI_API_KEY:
    healthcheck:
      test:
        - CMD
        - node
        - --eval
        - "fetch('http://127.0.0.1:4000/ready').then((response) => process.exit(response.ok ? 0 : 1))"
      interval: 10s
      timeout: 5s
      start_period: 1m

volumes:
  neo4j-data:
  reasongraph-data:
