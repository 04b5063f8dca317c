apiVersion: v1
kind: Pod
metadata:
  name: web-test-{{ randAlpha 5 | lower }}
  annotations:
    helm.sh/hook: test
spec:
  restartPolicy: Never
  containers:
    - name: fetch
      image: example/fetch:1
