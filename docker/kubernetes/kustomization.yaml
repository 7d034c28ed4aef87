apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: winnow
resources: [namespace.yaml, volume.yaml, access.yaml, deployment.yaml, service.yaml]
images:
  # Where your cluster finds the image `app`. The image `train` is named in the workspace's params.yaml.
  - {name: winnow, newName: winnow, newTag: latest}
