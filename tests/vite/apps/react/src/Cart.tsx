import { useState } from 'react';

export function Cart() {
  const [name, setName] = useState<string>('');
  const [receipt, setReceipt] = useState('Nothing ordered');

  function order() {
    const basket = JSON.parse('{"items":[1,2]}');
    setReceipt(`Ordered ${basket.itemz.length} for ${name}`);
  }

  return (
    <main>
      <label>
        Name <input value={name} onChange={(event) => setName(event.target.value)} />
      </label>
      <button onClick={order}>Order</button>
      <p>{receipt}</p>
    </main>
  );
}
