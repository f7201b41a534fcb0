@import dev.threeply.report.pages.Assets
@import dev.threeply.report.pages.Page
@import gg.jte.Content
@param String title
@param Content body
@param boolean hasFrames = false
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="${Page.MAKER}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${Assets.SECURITY_POLICY}${hasFrames ? Assets.LOCAL_FRAMES : ""}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>$unsafe{Assets.STYLE}</style>
</head>
<body>
${body}
<div id="_tooltip" role="tooltip" hidden></div>
<script>$unsafe{Assets.SCRIPT}</script>
</body>
</html>
