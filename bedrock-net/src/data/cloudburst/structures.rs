//! Jigsaw structures and voxel shapes.

use std::collections::BTreeMap;

use bedrock_packets::block::{VoxelShape, VoxelShapes};
use bedrock_packets::nbt::{Compound, RawNbt};
use bedrock_packets::structure::JigsawStructureData;
use serde::Deserialize;
use serde_json::Value;

use super::{Fault, each};

pub(super) fn jigsaws(file: &Compound) -> Result<JigsawStructureData, Fault> {
    file.get_list("jigsaws").ok_or("it has no list `jigsaws`")?;
    Ok(JigsawStructureData::default().with_data(RawNbt::try_from(file)?))
}

#[derive(Deserialize)]
pub(super) struct ShapesJson {
    names: BTreeMap<String, u16>,
    shapes: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ShapeJson {
    cells: CellsJson,
    x_coordinates: Vec<f32>,
    y_coordinates: Vec<f32>,
    z_coordinates: Vec<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CellsJson {
    x_size: u8,
    y_size: u8,
    z_size: u8,
    storage: Vec<u8>,
}

pub(super) fn voxel_shapes(file: ShapesJson) -> Result<VoxelShapes, Fault> {
    let shapes = each("shapes", &file.shapes, |entry| {
        let json = ShapeJson::deserialize(entry)?;
        Ok(VoxelShape::default()
            .with_x_size(json.cells.x_size)
            .with_y_size(json.cells.y_size)
            .with_z_size(json.cells.z_size)
            .with_cells(json.cells.storage)
            .with_x_coordinates(json.x_coordinates)
            .with_y_coordinates(json.y_coordinates)
            .with_z_coordinates(json.z_coordinates))
    })?;
    if let Some((name, index)) = file.names.iter().find(|(_, index)| usize::from(**index) >= shapes.len()) {
        return Err(format!("{name} is shape {index}, and there are only {}", shapes.len()).into());
    }
    let mut all = VoxelShapes::default().with_shapes(shapes);
    all.names = file.names.into_iter().map(|(name, index)| (name.into(), index)).collect();
    Ok(all)
}
