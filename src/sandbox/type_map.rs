//! Where features keep their state: one value of each type, so that the keeper need not know the types.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

#[derive(Default)]
pub struct TypeMap(FxHashMap<TypeId, Box<dyn Any>>);

impl TypeMap {
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.get(&TypeId::of::<T>())?.downcast_ref()
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.0.get_mut(&TypeId::of::<T>())?.downcast_mut()
    }

    pub fn get_or_default<T: Any + Default>(&mut self) -> &mut T {
        let value = self.0.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("a value is stored under its own type")
    }

    pub fn insert<T: Any>(&mut self, value: T) {
        self.0.insert(TypeId::of::<T>(), Box::new(value));
    }

    pub fn remove<T: Any>(&mut self) -> Option<T> {
        Some(*self.0.remove(&TypeId::of::<T>())?.downcast().ok()?)
    }
}
