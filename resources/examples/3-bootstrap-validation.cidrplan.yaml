# Canonical Kubernetes refuses both faults. kubeadm would refuse only the second.
apiVersion: cidrplan/v1
name: "Bootstrap validation: an overlap and a /64"
clusters:
  - name: lab
    installer: canonical
    version: "1.34"
    nodes: [192.168.10.0/24, "fd00:10::/64"]
    pods: [10.1.0.0/16, "fd01::/108"]
    # The first lies inside the pod range; the second is larger than a /108.
    services: [10.1.128.0/24, "fd98::/64"]
