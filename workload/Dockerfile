# The build context is a folder that holds the bundled program: docker build -f workload/Dockerfile dist
FROM node:24-alpine
COPY workload.mjs /workload.mjs
# Numeric, so that the kubelet can verify runAsNonRoot.
USER 1000:1000
# The memory reducer collects garbage in an idle process, which an HPA would read as load.
ENTRYPOINT ["node", "--no-memory-reducer", "/workload.mjs"]
CMD ["web"]
