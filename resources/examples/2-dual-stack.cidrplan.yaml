apiVersion: cidrplan/v1
name: Dual stack
networks:
  - {name: Site, use: pool, ranges: [10.200.0.0/14, "fd4a:c1d2:77::/48"]}
clusters:
  - name: edge
    installer: kubeadm
    version: "1.34"
    cni: cilium
    nodes: [10.200.0.0/23, "fd4a:c1d2:77:1::/64"]
    pods: [10.202.0.0/16, "fd4a:c1d2:77:100::/56"]
    services: [10.201.0.0/20, "fd4a:c1d2:77:2::/112"]
    nodeAddresses: [10.200.0.11, "fd4a:c1d2:77:1::11"]
    needs: {nodes: 120, services: 1500, growthPerYear: 20}
