apiVersion: cidrplan/v1
name: The 30th cluster of a mesh
networks:
  - {name: Pod space, use: pool, ranges: [10.128.0.0/10]}
  - {name: Offices, ranges: [10.1.0.0/16, 10.2.0.0/16]}
  - {name: Old lab, ranges: [10.134.200.0/24]}
clusters:
  - {name: c01, cni: cilium, nodes: [10.20.1.0/24], pods: [10.128.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c02, cni: cilium, nodes: [10.20.2.0/24], pods: [10.129.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c03, cni: cilium, nodes: [10.20.3.0/24], pods: [10.130.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c04, cni: cilium, nodes: [10.20.4.0/24], pods: [10.131.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c05, cni: cilium, nodes: [10.20.5.0/24], pods: [10.132.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c06, cni: cilium, nodes: [10.20.6.0/24], pods: [10.133.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c07, cni: cilium, nodes: [10.20.7.0/24], pods: [10.134.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c08, cni: cilium, nodes: [10.20.8.0/24], pods: [10.135.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c09, cni: cilium, nodes: [10.20.9.0/24], pods: [10.136.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c10, cni: cilium, nodes: [10.20.10.0/24], pods: [10.137.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c11, cni: cilium, nodes: [10.20.11.0/24], pods: [10.138.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c12, cni: cilium, nodes: [10.20.12.0/24], pods: [10.139.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c13, cni: cilium, nodes: [10.20.13.0/24], pods: [10.140.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c14, cni: cilium, nodes: [10.20.14.0/24], pods: [10.141.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c15, cni: cilium, nodes: [10.20.15.0/24], pods: [10.142.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c16, cni: cilium, nodes: [10.20.16.0/24], pods: [10.143.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c17, cni: cilium, nodes: [10.20.17.0/24], pods: [10.144.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c18, cni: cilium, nodes: [10.20.18.0/24], pods: [10.145.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c19, cni: cilium, nodes: [10.20.19.0/24], pods: [10.146.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c20, cni: cilium, nodes: [10.20.20.0/24], pods: [10.147.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c21, cni: cilium, nodes: [10.20.21.0/24], pods: [10.148.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c22, cni: cilium, nodes: [10.20.22.0/24], pods: [10.149.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c23, cni: cilium, nodes: [10.20.23.0/24], pods: [10.150.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c24, cni: cilium, nodes: [10.20.24.0/24], pods: [10.151.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c25, cni: cilium, nodes: [10.20.25.0/24], pods: [10.152.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c26, cni: cilium, nodes: [10.20.26.0/24], pods: [10.153.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c27, cni: cilium, nodes: [10.20.27.0/24], pods: [10.154.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c28, cni: cilium, nodes: [10.20.28.0/24], pods: [10.155.0.0/16], services: [10.96.0.0/16], running: true}
  - {name: c29, cni: cilium, nodes: [10.20.29.0/24], pods: [10.156.0.0/16], services: [10.96.0.0/16], running: true}
  - name: c30
    version: "1.34"
    cni: cilium
    nodes: [10.20.30.0/23, 'fd12:3456:789a:30::/64']
    pods: [10.158.0.0/15, "fdbc:a80e:98fa::/55"]
    services: [10.96.0.0/16, "fdbc:a80e:98fa:200::/112"]
    needs: {nodes: 300}
links:
  - name: Mesh
    clusters: [c01, c02, c03, c04, c05, c06, c07, c08, c09, c10, c11, c12, c13, c14, c15,
               c16, c17, c18, c19, c20, c21, c22, c23, c24, c25, c26, c27, c28, c29, c30]
waivers:
  - {rule: network-overlap, cluster: c07, with: Old lab, reason: No pod of c07 talks to the lab}
