package dev.landed.base.yaml;

/** What was read, and where, for a check that can only be made later. */
public record Located<T>(T value, Place place) {}
