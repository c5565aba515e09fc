# From the top of a clone: docker build -f deploy/Dockerfile -t wellsent .
FROM python:3.11-slim-bookworm AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
COPY deploy/requirements.txt .
RUN python -m venv /opt/wellsent && /opt/wellsent/bin/pip install -r requirements.txt
COPY . .
RUN /opt/wellsent/bin/pip install --no-deps .

FROM python:3.11-slim-bookworm
# A new volume takes its owner from the folder that it covers.
RUN useradd --uid 10001 --user-group --create-home wellsent \
    && install -d -m 700 -o wellsent -g wellsent /data /data/media /backups
COPY --from=build /opt/wellsent /opt/wellsent
ENV PATH=/opt/wellsent/bin:$PATH DATA_DIR=/data PYTHONUNBUFFERED=1
USER 10001:10001
WORKDIR /home/wellsent
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m CMD ["wellsent", "health"]
ENTRYPOINT ["wellsent"]
CMD ["serve", "--host", "0.0.0.0"]
