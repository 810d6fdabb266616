package io.augstream.cuda.render;

/** What all the plans of a batch share. */
record BatchContext(LaunchSchedule schedule, Measurements measurements, HostFilters filters) {}
