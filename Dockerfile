FROM node:22-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN node scripts/build.js && npm prune --omit=dev --ignore-scripts

# The image holds no Neo4j: give it NEO4J_URI and NEO4J_PASSWORD.
FROM node:22-slim
WORKDIR /app
ENV NODE_ENV=production HOST=0.0.0.0 PORT=4000 REASONGRAPH_DATA_DIR=/data REASONGRAPH_CACHE_DIR=/data/cache
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/cypher cypher
COPY --from=build /app/lenses lenses
COPY --from=build /app/schema schema
COPY --from=build /app/seeds seeds
RUN install --directory --owner=node --group=node --mode=700 /data
USER node
VOLUME /data
EXPOSE 4000
HEALTHCHECK --start-period=1m CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then((response) => process.exit(response.ok ? 0 : 1))"]
CMD ["node", "dist/cli/main.js", "serve"]
