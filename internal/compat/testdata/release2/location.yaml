Location: UTC
