apiVersion: cidrplan/v1
clusters:
  - name: inherited
    installer: generic
    version: 1.31.2
    pods: [10.244.0.0/16]
    services: [10.96.0.0/12]
    nodeMask: {ipv4: 24}
    running: true
    notes: The ranges of services are guessed from the addresses in use.
