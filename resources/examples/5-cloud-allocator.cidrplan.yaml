# The cloud gives each node its block. Change the allocator to kubernetes, and the missing pod range is an error.
apiVersion: cidrplan/v1
name: "Cloud allocator: no pod range"
clusters:
  - name: gce
    installer: generic
    version: "1.34"
    cni: kubenet
    allocator: cloud
    cloud: {provider: gce}
    nodes: [10.10.0.0/22]
    services: [10.96.0.0/20]
    needs: {nodes: 200}
