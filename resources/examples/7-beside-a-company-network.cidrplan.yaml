# Auto-plan (or `cidrplan allocate`) turns the needs into ranges inside the grant.
# Empty the pods and services first to see what the defaults would have hit.
apiVersion: cidrplan/v1
name: First cluster beside a company network
networks:
  - {name: Company, use: summary, ranges: [10.0.0.0/8]}
  - {name: Data centre, ranges: [10.100.0.0/14]}
  - {name: Home VPN users, ranges: [192.168.0.0/16]}
  - {name: Node VLAN, ranges: [10.20.8.0/24]}
  - {name: DHCP, ranges: [10.20.8.150-10.20.8.199]}
  - {name: Kubernetes grant, use: pool, ranges: [10.200.0.0/15]}
  - {name: Docker bridge, use: host, ranges: [172.17.0.0/16]}
clusters:
  - name: prod
    installer: kubeadm
    version: "1.34"
    cni: calico
    nodes: [10.20.8.0/24]
    pods: auto
    services: auto
    nodeAddresses: [10.20.8.11]
    apiAddress: 10.20.8.10
    gateways: [10.20.8.1]
    loadBalancers: [10.20.8.200-10.20.8.239]
    needs: {nodes: 120, surgeNodes: 3, services: 2000}
