FROM python:3.12-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY rules /src/rules
COPY storage /src/storage
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --system wilddie \
    && install -d -o wilddie /data

USER wilddie
WORKDIR /data
VOLUME /data
ENV WILDDIE_DATABASE=/data/wilddie.db
ENTRYPOINT ["wilddie"]
CMD ["run"]
