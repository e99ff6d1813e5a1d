mod runner;
mod vectors;
