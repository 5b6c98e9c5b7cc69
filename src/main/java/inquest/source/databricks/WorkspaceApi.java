package inquest.source.databricks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.live.CatalogObject.Kind;
import inquest.text.SecretMask;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** A workspace's REST API. Replies stay JSON, since the SDK's classes drop the fields and values they do not know. */
final class WorkspaceApi {
    /** The limit of every feed that an API serves. */
    static final String VISIBLE_ONLY = "only what you may see";

    private static final ObjectMapper MAPPER = new ObjectMapper();
    private static final int ATTEMPTS = 5;
    private static final long LONGEST_WAIT_SECONDS = 60;

    /** The workspace knows the caller, and denies them this one thing or does not have it. */
    static final class Refusal extends InquestException {
        private Refusal(Kind kind, String message) {
            super(kind, message);
        }
    }

    private final DatabricksSettings settings;
    private final Credentials credentials;
    private final Transport transport;
    private volatile @Nullable String workspaceId;

    WorkspaceApi(DatabricksSettings settings, Credentials credentials, Transport transport) {
        this.settings = settings;
        this.credentials = credentials;
        this.transport = transport;
    }

    String scope() {
        return settings.hostName();
    }

    /** Known once the workspace has answered. */
    Optional<String> workspaceId() {
        return Optional.ofNullable(workspaceId);
    }

    JsonNode get(String path, Map<String, ?> parameters, Work work) {
        return call("GET", parameters.isEmpty() ? path : path + queryOf(parameters), null, work);
    }

    static String queryOf(Map<String, ?> parameters) {
        return parameters.keySet().stream()
                .sorted()
                .map(name ->
                        name + "=" + URLEncoder.encode(String.valueOf(parameters.get(name)), StandardCharsets.UTF_8))
                .collect(Collectors.joining("&", "?", ""));
    }

    void post(String path, Work work) {
        call("POST", path, null, work);
    }

    JsonNode post(String path, Map<String, ?> body, Work work) {
        return call("POST", path, MAPPER.valueToTree(body).toString(), work);
    }

    /**
     * Gives {@code each} the entries of every page. An empty page does not end a listing.
     *
     * @param filter sent for the first page only: a page token carries it on, and may be ignored beside it
     */
    void list(
            String path,
            String field,
            Map<String, ?> filter,
            Map<String, ?> always,
            Work work,
            Consumer<JsonNode> each) {
        Set<String> tokens = new HashSet<>();
        Map<String, Object> parameters = new HashMap<>(filter);
        while (true) {
            parameters.putAll(always);
            JsonNode page = get(path, parameters, work);
            page.path(field).forEach(each);
            String token = page.path("next_page_token").asText("");
            if (token.isEmpty() || !page.path("has_next_page").asBoolean(true)) {
                return;
            }
            if (!tokens.add(token)) {
                throw remote(path + " keeps giving the same page. Fetch again later.");
            }
            parameters = new HashMap<>(Map.of("page_token", token));
        }
    }

    static InquestException unreachable(String host, IOException cause) {
        return new InquestException(
                InquestException.Kind.REMOTE,
                "Cannot reach " + host + " (" + cause + "). Check the address, and your network, VPN or proxy.",
                cause);
    }

    /** At most {@code length} bytes of a file; none if it is shorter than {@code offset}. */
    byte[] range(String path, long offset, int length, Work work) {
        HttpResponse.BodyHandler<String> bytes = info -> {
            // A server that ignores the range would send all of the file.
            boolean isPiece = info.statusCode() == 206
                    || (offset == 0
                            && info.headers().firstValueAsLong("Content-Length").orElse(Long.MAX_VALUE) <= length);
            return info.statusCode() >= 300 || isPiece
                    ? HttpResponse.BodySubscribers.ofString(StandardCharsets.ISO_8859_1)
                    : HttpResponse.BodySubscribers.replacing("");
        };
        Map<String, String> range = Map.of("Range", "bytes=" + offset + "-" + (offset + length - 1));
        HttpResponse<String> reply = exchange("GET", path, range, null, bytes, work);
        if (reply.statusCode() == 416) {
            return new byte[0];
        }
        if (reply.statusCode() >= 300) {
            throw refusalIn(reply);
        }
        if (reply.body().isEmpty()) {
            throw remote(scope() + " does not give a part of " + reply.uri().getPath() + ". Copy the file instead.");
        }
        return reply.body().getBytes(StandardCharsets.ISO_8859_1);
    }

    private JsonNode call(String method, String target, @Nullable String body, Work work) {
        Map<String, String> json = Map.of("Content-Type", "application/json");
        return contentOf(exchange(method, target, json, body, HttpResponse.BodyHandlers.ofString(), work));
    }

    private HttpResponse<String> exchange(
            String method,
            String target,
            Map<String, String> headers,
            @Nullable String body,
            HttpResponse.BodyHandler<String> reading,
            Work work) {
        URI uri = URI.create(settings.host() + target);
        boolean renewed = false;
        for (int attempt = 1; ; attempt++) {
            long waitSeconds = 1L << (attempt - 1);
            try {
                Map<String, String> signed = new HashMap<>(headers);
                signed.put("Authorization", "Bearer " + credentials.token(work));
                HttpResponse<String> reply = transport.send(method, uri, signed, body, reading, work);
                if (isTokenRefused(reply) && !renewed) {
                    renewed = true;
                    credentials.forgetToken();
                    continue;
                }
                if ((reply.statusCode() != 429 && reply.statusCode() < 500) || attempt >= ATTEMPTS) {
                    return reply;
                }
                waitSeconds = reply.headers()
                        .firstValue("Retry-After")
                        .filter(seconds -> seconds.matches("\\d{1,9}"))
                        .map(Long::parseLong)
                        .orElse(waitSeconds);
            } catch (ConnectException | HttpConnectTimeoutException | SSLHandshakeException e) {
                throw unreachable(scope(), e);
            } catch (IOException e) {
                if (attempt >= ATTEMPTS) {
                    throw unreachable(scope(), e);
                }
            }
            work.progress(scope() + " is busy; trying again", Work.UNKNOWN);
            work.pause(Duration.ofSeconds(Math.min(waitSeconds, LONGEST_WAIT_SECONDS)));
        }
    }

    /** An expired token gets 401 or 403, depending on the cloud. */
    private static boolean isTokenRefused(HttpResponse<String> reply) {
        return reply.statusCode() == 401
                || (reply.statusCode() == 403
                        && reply.body().matches("(?is).*(invalid (access )?token|token (is |has )?expired).*"));
    }

    private JsonNode contentOf(HttpResponse<String> reply) {
        JsonNode content = parse(reply.body());
        if (reply.statusCode() == 200 && content.isObject()) {
            reply.headers().firstValue("X-Databricks-Org-Id").ifPresent(id -> workspaceId = id);
            return content;
        }
        throw refusalIn(reply);
    }

    private InquestException refusalIn(HttpResponse<String> reply) {
        int status = reply.statusCode();
        JsonNode content = parse(reply.body());
        String reason = "HTTP " + status + " for " + reply.uri().getPath()
                + (content.has("message")
                        ? ": " + SecretMask.apply(content.path("message").asText())
                        : "");
        if (isTokenRefused(reply)) {
            credentials.forgetToken();
            return new InquestException(
                    InquestException.Kind.PERMISSION,
                    scope() + " does not accept the token (" + reason + "). It may have expired: sign in again.");
        }
        if (status == 403 || status == 404 || status == 400) {
            return new Refusal(
                    status == 403 ? InquestException.Kind.PERMISSION : InquestException.Kind.REMOTE,
                    scope() + " answered " + reason);
        }
        return remote(
                status < 400
                        ? scope() + " answered with a page or a redirect (" + reason
                                + "). Check that it is the workspace's own address, and that this network may use it."
                        : scope() + " answered " + reason + ". Try again later.");
    }

    private static JsonNode parse(String body) {
        try {
            return MAPPER.readTree(body);
        } catch (JsonProcessingException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static InquestException remote(String message) {
        return new InquestException(InquestException.Kind.REMOTE, message);
    }
}
