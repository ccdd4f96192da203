# From the top of a checkout: docker build --platform linux/amd64 -f deploy/Dockerfile -t landed:0.3.0 .

# Any images will do that have Maven with a JDK, and a JRE, of Java 17 or later.
ARG BUILD_IMAGE=maven:3.9-eclipse-temurin-17
ARG RUNTIME_IMAGE=eclipse-temurin:17-jre

# Jars run anywhere, so a build for another platform need not emulate it here.
FROM --platform=$BUILDPLATFORM $BUILD_IMAGE AS build
WORKDIR /src
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -ntp -Dquick -Dmaven.test.skip package

FROM $RUNTIME_IMAGE
# A new named volume takes its owner from this folder.
RUN install -d -o 10001 -g 10001 /var/lib/landed
COPY --from=build /src/target/landed/lib /opt/landed/lib
COPY --from=build /src/target/landed/bin /opt/landed/bin
# The script needs the simulator, which is mounted for this step and stays out of the image.
RUN --mount=type=bind,from=build,source=/src/target/landed/demo,target=/opt/landed/demo /opt/landed/bin/landed-archive-classes
ENV PATH=/opt/landed/bin:$PATH
# Every command looks for landed.yaml here, so `docker exec NAME landed status` needs no option.
WORKDIR /etc/landed
USER 10001:10001
EXPOSE 8080
ENTRYPOINT ["landed"]
CMD ["run"]
