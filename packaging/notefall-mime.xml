<?xml version="1.0" encoding="UTF-8"?>
<!-- The archives that the desktop entry opens. The osu! names are the ones that osu! uses. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-osu-beatmap-archive">
    <comment>osu! beatmap archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.osz"/>
    <glob pattern="*.olz"/>
  </mime-type>
  <mime-type type="application/x-osu-skin-archive">
    <comment>osu! skin archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.osk"/>
  </mime-type>
  <mime-type type="application/x-quaver-mapset">
    <comment>Quaver mapset</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.qp"/>
  </mime-type>
  <mime-type type="application/x-notefall-package">
    <comment>Notefall song</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.nfz"/>
  </mime-type>
  <mime-type type="application/x-malody-chart-archive">
    <comment>Malody chart archive</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.mcz"/>
  </mime-type>
  <mime-type type="application/x-stepmania-package">
    <comment>StepMania package</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.smzip"/>
  </mime-type>
</mime-info>
