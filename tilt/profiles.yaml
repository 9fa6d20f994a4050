# What `tilt up` deploys. Name profiles as in `tilt up -- observability`; `default` is always included.
# A profile takes a lab's app, add-ons from this folder, or both.
default:
  app: 05-scale-it
observability:
  addons: [metrics-server]
