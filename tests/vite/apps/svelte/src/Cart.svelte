<script lang="ts">
  let name: string = $state('');
  let receipt = $state('Nothing ordered');

  function order() {
    const basket = JSON.parse('{"items":[1,2]}');
    receipt = `Ordered ${basket.itemz.length} for ${name}`;
  }
</script>

<main>
  <label>Name <input bind:value={name} /></label>
  <button onclick={order}>Order</button>
  <p>{receipt}</p>
</main>

<style>
  main {
    padding: 8px;
  }
</style>
