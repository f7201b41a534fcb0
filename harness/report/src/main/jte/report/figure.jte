@import dev.threeply.report.pages.Page
@param Page.Figure figure
<%-- An XML writer made the SVG, and escaped its text. --%>
<figure aria-label="${figure.description()}">$unsafe{figure.picture().svg()}</figure>
