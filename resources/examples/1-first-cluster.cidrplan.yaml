# A cluster that works. Type 10.96.0.0/14 as its pods to see a clash.
apiVersion: cidrplan/v1
name: A first cluster
networks:
  - {name: Office VPN, ranges: [10.40.0.0/16]}
  - {name: Docker bridge, use: host, ranges: [172.17.0.0/16]}
clusters:
  - name: prod
    installer: kubeadm
    version: "1.34"
    cni: calico
    nodes: [10.20.0.0/24]
    pods: [10.244.0.0/16]
    services: [10.96.0.0/20]
    loadBalancers: [10.20.0.200-10.20.0.250]
    needs: {nodes: 60, surgeNodes: 3, pods: 3000, services: 800, growthPerYear: 30}
