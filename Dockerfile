# Debian, not Alpine: Temporal's worker has no build for musl.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
# Temporal's native client reads the system's certificates for TLS. The shell tools run commands in bubblewrap.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates bubblewrap && rm -rf /var/lib/apt/lists/*
ENV NODE_ENV=production
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# The first link lets a config mounted at /app/project import 'countersign' with no install of its own.
RUN ln -s /app node_modules/countersign && ln -s /app/dist/cli/main.js /usr/local/bin/countersign
WORKDIR /app/project
USER node
ENTRYPOINT ["countersign"]
CMD ["worker"]
