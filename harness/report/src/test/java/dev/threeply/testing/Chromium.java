package dev.threeply.testing;

import java.util.Map;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Headless Chromium, kept off the network. */
public final class Chromium {
  private Chromium() {}

  /** With a page of 1280 x 720, as on a projector. */
  public static ChromeDriver projector() {
    ChromeDriver browser = start();
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", 1280, "height", 720, "deviceScaleFactor", 1, "mobile", false));
    return browser;
  }

  public static ChromeDriver start() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Programs.find("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    ChromeDriverService driver =
        new ChromeDriverService.Builder()
            .usingDriverExecutable(Programs.find("chromedriver").toFile())
            .build();
    return new ChromeDriver(driver, options);
  }
}
