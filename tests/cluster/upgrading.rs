//! Upgrading a cluster from each released format.
