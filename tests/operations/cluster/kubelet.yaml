apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
cgroupsPerQOS: false
enforceNodeAllocatable: []
oomScoreAdj: 0
maxOpenFiles: 20000
makeIPTablesUtilChains: false
failSwapOn: false
volumePluginDir: /run/volume-plugins
resolvConf: ""
# The disk is the host's, and how full it is says nothing about this cluster.
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
# Nothing outside the network namespace can reach it.
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
