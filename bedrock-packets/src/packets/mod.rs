//! The packets, by domain.

pub mod actor;
pub mod biome;
pub mod block;
pub mod camera;
mod collect;
pub mod command;
pub mod connection;
pub mod crafting;
pub mod debug;
pub mod education;
pub mod inventory;
pub mod item;
pub mod map;
pub mod movement;
pub mod pack;
pub mod player;
pub mod score;
pub mod service;
pub mod sound;
pub mod structure;
pub mod terrain;
pub mod text;
pub mod ui;
pub mod visual;
pub mod world;
