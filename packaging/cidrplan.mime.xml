<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-cidrplan+yaml">
    <comment>Kubernetes address plan</comment>
    <sub-class-of type="application/x-yaml"/>
    <icon name="cidrplan"/>
    <glob pattern="*.cidrplan.yaml" weight="60"/>
  </mime-type>
</mime-info>
