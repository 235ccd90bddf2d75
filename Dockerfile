FROM rust:1.95-bookworm AS build
WORKDIR /source
COPY . .
RUN cargo build --release --locked && mkdir /data

FROM debian:bookworm-slim
# For TLS to PostgreSQL, and for the terminal client's https.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/target/release/cuatro /usr/local/bin/
COPY --from=build --chown=nobody:nogroup /data /data
USER nobody
ENV CUATRO_DATA=/data
VOLUME /data
EXPOSE 4444
ENTRYPOINT ["cuatro"]
