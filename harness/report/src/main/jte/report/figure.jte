@import dev.threeply.report.pages.Page
@param Page.Figure figure
<%-- An XML writer made each SVG and escaped its text. The style shows the one that fits. --%>
<figure aria-label="${figure.description()}" data-name="${figure.name()}">
  <div class="wide">$unsafe{figure.chart().draw().interactiveSvg()}</div>
  <div class="narrow">$unsafe{figure.chart().drawNarrow().interactiveSvg()}</div>
  <div class="save" hidden><button type="button" data-save="png">Save PNG</button> <button type="button" data-save="svg">Save SVG</button></div>
</figure>
