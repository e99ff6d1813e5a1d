<template>
  <main>
    <label>Name <input v-model="name" /></label>
    <button @click="order">Order</button>
    <p>{{ receipt }}</p>
  </main>
</template>

<script setup lang="ts">
import { ref } from 'vue';

const name = ref<string>('');
const receipt = ref('Nothing ordered');

function order() {
  const basket = JSON.parse('{"items":[1,2]}');
  receipt.value = `Ordered ${basket.itemz.length} for ${name.value}`;
}
</script>
