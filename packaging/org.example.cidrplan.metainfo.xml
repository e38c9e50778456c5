<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.example.cidrplan</id>
  <!-- AppStream requires this field. It covers this file alone, not the program. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>cidrplan</name>
  <summary>Plan and check the address ranges of Kubernetes clusters</summary>
  <description>
    <p>
      Type the pod, service and node ranges of your clusters, and see every clash drawn as you type, including those
      with defaults that nobody typed. Import the networks that exist, allocate free ranges, and export bootstrap
      files for the installer.
    </p>
    <p>The same checks run without a display, for pull requests. It opens no network connection.</p>
  </description>
  <launchable type="desktop-id">cidrplan.desktop</launchable>
  <provides>
    <binary>cidrplan</binary>
    <mediatype>application/x-cidrplan+yaml</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
