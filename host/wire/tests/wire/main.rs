mod arguments;
mod frames;
mod random;
mod recording;
mod typescript;
