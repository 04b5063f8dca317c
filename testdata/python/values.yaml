# The folder on the node that has Python and the frameworks.
home: ""
# Or `fastapi`.
framework: flask
tag: "1"
# The percentage of its requests that it fails, and the milliseconds that each takes.
failing: 0
delay: 20
