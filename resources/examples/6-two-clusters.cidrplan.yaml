apiVersion: cidrplan/v1
name: Two clusters with clashes
networks:
  - {name: Office VPN, ranges: [10.40.0.0/16]}
  - {name: Databases, ranges: [10.20.8.0/22]}
  - {name: Docker bridge, use: host, ranges: [172.17.0.0/16]}
clusters:
  - name: prod-eu
    installer: kubeadm
    version: "1.34"
    cni: calico
    nodes: [10.20.0.0/24]
    pods: [10.96.0.0/14]
    services: [10.96.0.0/20]
    loadBalancers: [10.20.0.200-10.20.0.250]
    needs: {nodes: 120, pods: 6000, services: 900, growthPerYear: 40}
  - name: staging
    installer: kops
    version: "1.22"
    cni: weave
    cniPods: default
