# From the root of the checkout:
#
#   docker build -f deploy/Dockerfile -t pacarena .
#   docker run -d -p 7450:7450 -v pacarena:/data --stop-timeout 20 pacarena

FROM rust:1.100-bookworm AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package pacarena-server

FROM debian:bookworm-slim
# For a PostgreSQL that is reached over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /source/target/release/pacarena-server /usr/local/bin/
RUN useradd --system --uid 7450 pacarena && install -d -o pacarena -m 700 /data
USER 7450
ENV PACARENA_DATA=/data
VOLUME /data
EXPOSE 7450
ENTRYPOINT ["pacarena-server"]
