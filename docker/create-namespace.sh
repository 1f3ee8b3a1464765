#!/bin/sh
# Runs on every `docker compose up`. Temporal's port opens before it can serve, hence the retries.
set -eu

namespace="${TEMPORAL_NAMESPACE:-default}"
for _ in $(seq 60); do
  temporal operator namespace describe --namespace "$namespace" >/dev/null 2>&1 && exit 0
  temporal operator namespace create --namespace "$namespace" --retention 168h || sleep 2
done
echo "The namespace $namespace could not be created. See: docker compose logs temporal" >&2
exit 1
