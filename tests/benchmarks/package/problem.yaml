name: Ferry
