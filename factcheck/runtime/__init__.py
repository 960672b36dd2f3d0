"""Devices, backbones and checkpoints."""
