package dev.threeply.generator.transport;

import dev.threeply.generator.plan.Plan;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedTrustManager;

/**
 * Makes the TLS engines of a run. They trust what the JVM trusts, for the TLS server name or the
 * URL's host.
 */
final class TlsEngines {
  /** The JDK resumes sessions by host and port. With no port, every handshake is a full one. */
  private static final int NO_PORT = -1;

  private final SSLContext context;
  private final String host;
  private final Optional<String> serverName;

  TlsEngines(Plan plan) throws SSLException {
    host = plan.origin().host().replaceFirst("\\.$", "");
    serverName = plan.tlsServerName();
    try {
      context = SSLContext.getInstance("TLS");
      TrustManager[] trust =
          plan.has(Plan.Option.INSECURE) ? new TrustManager[] {new TrustAll()} : null;
      context.init(null, trust, null);
    } catch (GeneralSecurityException e) {
      throw new SSLException("this JVM's TLS settings don't work: " + e.getMessage(), e);
    }
    context.getClientSessionContext().setSessionCacheSize(1);
    loadCiphers();
  }

  /** Writes a first message and drops it, so that no request waits for the ciphers to load. */
  private void loadCiphers() throws SSLException {
    SSLEngine engine = engine();
    ByteBuffer hello = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
    engine.wrap(ByteBuffer.allocate(0), hello);
  }

  SSLEngine engine() {
    SSLEngine engine = context.createSSLEngine(host, NO_PORT);
    engine.setUseClientMode(true);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setEndpointIdentificationAlgorithm("HTTPS");
    // By itself the JDK names only hosts with a dot, and so not localhost.
    serverName.ifPresent(name -> parameters.setServerNames(List.of(new SNIHostName(name))));
    engine.setSSLParameters(parameters);
    return engine;
  }

  /** It is an extended trust manager, because the JDK adds a host name check to a plain one. */
  private static final class TrustAll extends X509ExtendedTrustManager {
    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket) {}

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) {}

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }
}
