package inquest.source.databricks;

import inquest.model.InquestException;
import inquest.model.Work;
import inquest.source.live.SentStatement;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sends each HTTP request other than the driver's: listed, cancellable, and never redirected with its credentials. */
final class Transport {
    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .connectTimeout(Duration.ofSeconds(20))
            .build();
    private final Consumer<SentStatement> sent;

    Transport(Consumer<SentStatement> sent) {
        this.sent = sent;
    }

    HttpResponse<String> send(String method, URI uri, Map<String, String> headers, @Nullable String body, Work work)
            throws IOException {
        return send(method, uri, headers, body, HttpResponse.BodyHandlers.ofString(), work);
    }

    HttpResponse<String> send(
            String method,
            URI uri,
            Map<String, String> headers,
            @Nullable String body,
            HttpResponse.BodyHandler<String> reading,
            Work work)
            throws IOException {
        if (!WorkspaceAddress.isPrivate(uri)) {
            throw new InquestException(
                    InquestException.Kind.PERMISSION, "Credentials are not sent to " + uri + ", which is not https.");
        }
        HttpRequest.Builder request = HttpRequest.newBuilder(uri)
                .timeout(Duration.ofMinutes(2))
                .header("User-Agent", "inquest")
                .method(method, HttpRequest.BodyPublishers.ofString(body == null ? "" : body));
        headers.forEach(request::setHeader);
        work.checkCancelled();
        sent.accept(new SentStatement(
                Instant.now(),
                uri.getHost(),
                method + " " + uri.getPath() + (uri.getQuery() == null ? "" : "?" + uri.getQuery())));
        CompletableFuture<HttpResponse<String>> reply = client.sendAsync(request.build(), reading);
        try (Work.Registration ignored = work.onCancel(() -> reply.cancel(true))) {
            return reply.get();
        } catch (ExecutionException e) {
            work.checkCancelled();
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getCause());
        } catch (CancellationException e) {
            throw InquestException.cancelled();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw InquestException.cancelled();
        }
    }
}
